@echo off
rem Double-click this to open paperrace in a browser.
if not exist "%~dp0run.py" (
  echo Unzip the download first: right-click it, and choose "Extract All".
  pause
  exit /b 1
)
set "PYTHON=python"
where py >nul 2>nul && set "PYTHON=py -3"
%PYTHON% -c "" >nul 2>nul || (
  echo paperrace needs Python 3.11 or newer. Install it from python.org, and try again.
  pause
  exit /b 1
)
%PYTHON% "%~dp0run.py" serve %* || pause
