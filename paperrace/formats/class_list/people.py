"""Rows that name somebody who is no pupil: staff, relatives, leavers and test accounts."""

from collections.abc import Iterator, Sequence

from paperrace.formats.class_list.candidates import PossiblePupil
from paperrace.formats.class_list.names import JUDGED_OF_LINE, mostly
from paperrace.formats.class_list.teacher_columns import QUOTED
from paperrace.formats.class_list.vocabulary import meaning, words
from paperrace.formats.text import folded, mentions
from paperrace.messages import Message


def mark_other_people(candidates: Sequence[PossiblePupil]) -> None:
    """Pass over those whom the list itself calls no pupils, and mark those whom it may."""
    people = [candidate for candidate in candidates if not candidate.reason]
    # A column that calls most rows pupils tells who is none. Another holds jobs in group work.
    tells_pupils = mostly((any(map(_means_pupil, _jobs_of(one))) for one in people), share=0.3)
    for person in people:
        person.reason = _why_no_pupil(person, tells_pupils)
        if _has_doubtful_job(person, tells_pupils):
            job = " ".join(person.facts["role"])[:QUOTED]
            person.doubt = Message("read.maybe_role", role=job)
        elif folded(person.remark) in words("row.helper"):
            person.doubt = Message("read.maybe_staff")
    for section, ends_at_heading in _staff_sections(candidates):
        for person in section:
            if ends_at_heading or 2 * len(section) <= len(people):
                person.reason = person.reason or Message("read.staff")
            else:  # The heading may have ended long before.
                person.doubt = Message("read.maybe_staff")
    # A list of nothing but staff is a list for a staff meeting.
    if all(candidate.reason for candidate in candidates):
        for candidate in candidates:
            if candidate.is_passed_as("read.staff"):
                candidate.reason = None


def _jobs_of(person: PossiblePupil) -> list[str]:
    # Canvas calls its roles StudentEnrollment, TeacherEnrollment and so on.
    return [folded(cell.removesuffix("Enrollment")) for cell in person.facts.get("role", ())]


def _means_pupil(job: str) -> bool:
    return mentions(job, words("row.pupil"))


def _may_mean_adult(job: str) -> bool:
    return mentions(job, words("row.staff") | words("row.relative") | words("row.helper"))


def _why_no_pupil(person: PossiblePupil, tells_pupils: bool) -> Message | None:
    jobs = _jobs_of(person)
    name = folded(person.name)
    if name in words("row.test") or "previewuser" in name or "studentview" in jobs:
        return Message("read.test")
    is_in_meeting = "time" in person.facts  # where a host or an organiser is no job in group work
    remark = folded(person.remark)
    if remark in words("row.staff") or (is_in_meeting and remark in words("row.helper")):
        return Message("read.staff")
    for job in jobs:
        if job in words("row.relative"):
            return Message("read.relative")
        is_other_than_pupil = (tells_pupils or is_in_meeting) and not _means_pupil(job)
        if job in words("row.staff") or (is_other_than_pupil and _may_mean_adult(job)):
            return Message("read.staff")
    states = [folded(cell) for cell in person.facts.get("status", ())]
    is_disabled = any(
        meaning("attendance", cell) == "no" for cell in person.facts.get("enabled", ())
    )
    if is_disabled or any(word in words("row.left") for word in jobs + states):
        return Message("read.left")
    return None


def _has_doubtful_job(person: PossiblePupil, tells_pupils: bool) -> bool:
    jobs = _jobs_of(person)
    if any(map(_may_mean_adult, jobs)):
        return True
    return tells_pupils and bool(jobs) and not any(map(_means_pupil, jobs))


def _staff_sections(
    candidates: Sequence[PossiblePupil],
) -> Iterator[tuple[list[PossiblePupil], bool]]:
    """Yield those under each heading such as "Teachers", up to the next heading or blank line.

    With each section comes whether a heading follows it.
    """
    section: list[PossiblePupil] | None = None
    for candidate in candidates:
        is_heading = candidate.is_passed_as("read.heading")
        if section and (is_heading or candidate.row.line > section[-1].row.line + 1):
            yield section, is_heading
            section = None
        if is_heading:
            heading = candidate.row.filled[0][:JUDGED_OF_LINE]
            section = [] if folded(heading) in words("row.staff_heading") else None
        elif section is not None and candidate.name:
            section.append(candidate)
    if section:
        yield section, False
