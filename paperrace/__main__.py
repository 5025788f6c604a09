"""`python -m paperrace`."""

from paperrace.cli import main

if __name__ == "__main__":
    main()
