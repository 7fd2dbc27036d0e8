"""What the heading of a roster's column means."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from workings.support.names import squashed, words

_NUMBER = "(id|number|num|no|nr|idnumber|idno|code|identifier)"
_GROUP = "groups?|teams?|gruppen?|groupes?|equipes?|grupos?|equipos?|gruppo|groep|grupp?a?|小组"
_PERSON = "(student|candidate|learner|pupil|participant)s?"


class Heading(Enum):
    """Each value matches headings once case, accents, spaces and punctuation are gone."""

    ID = (
        f"ids?|id(number|num|no|nr|nummer)|identifier|[su]id|emplid|sisuserid"
        f"|({_PERSON}|matric|matriculation|registration|reg|roll|enroll?ment|exam|sis|university|campus){_NUMBER}"
        "|matrikel(nummer|nr)?|matricul[ea]|matricola|student(en)?nummer|(numero|no?)d?etudiant|numerodeid|学号"
    )
    LOGIN = (
        "(student|sis|github)?(user(name|id)?|login(id|name)?)|netid|github|account"
        "|benutzername|anmeldename|identifiant|nomdutilisateur|(nombrede)?usuario|gebruikersnaam"
    )
    STUDENT = _PERSON
    EMAIL = (
        f"({_PERSON}|university)?e?mail(s|address|adresse|adres)?"
        "|(adressede)?courriel|(direccionde)?correo(electronico)?"
    )
    NAME = (
        f"({_PERSON}|full|display|sortable|studentfull)?names?|nameofstudent"
        "|vollstandigername|nomcomplet|nombrecompleto|nomecompleto|(volledige)?naam|姓名|氏名"
    )
    FIRST_NAME = "(student)?(first|given|fore)(names?)?|vorname|prenom|nombre|nome|voornaam"
    LAST_NAME = "(student)?(last|family|sur)(names?)?|nachname|nom(defamille)?|apellidos?|cognome|achternaam"


ID_HEADINGS = (Heading.ID, Heading.LOGIN, Heading.STUDENT, Heading.EMAIL)
"""Where a student's id comes from: the first of these that a table has."""


@lru_cache(maxsize=1024)
def meaning(heading: str) -> Heading | None:
    """
    >>> meaning("Student #").name, meaning("E-mail address (required)").name, meaning("Section")
    ('ID', 'EMAIL', None)
    """
    plain = squashed(re.sub(r"\(.*\)", "", re.sub(r"(?<=.)#", "number", heading)))
    return next((kind for kind in Heading if re.fullmatch(kind.value, plain)), None)


def first_columns(headings: Sequence[str]) -> dict[Heading, int]:
    """Where each kind of heading first comes."""
    return {kind: at for at, heading in reversed([*enumerate(headings)]) if (kind := meaning(heading))}


def is_group_heading(heading: str) -> bool:
    return bool(re.fullmatch(f"({_GROUP})({_NUMBER}|name|naam)?", squashed(heading)))


def group_column(headings: Sequence[str]) -> int | None:
    """The one column that is headed as a group or, failing that, that has such a word in its heading.

    >>> group_column(["id", "Team", "Lab group"]), group_column(["id", "Project groups"])
    (1, 1)
    """
    found = group_columns(headings)
    return found[0] if len(found) == 1 else None


def group_columns(headings: Sequence[str]) -> list[int]:
    """The best candidates. A name is better than a number, since files are named for it."""
    headed = [at for at, heading in enumerate(headings) if is_group_heading(heading)]
    unnumbered = [at for at in headed if not re.search(f"{_NUMBER}$", squashed(headings[at]))]
    mentioned = [
        at
        for at, heading in enumerate(headings)
        if any(re.fullmatch(_GROUP, word) for word in words(heading)[-2:]) and "<" not in heading
    ]
    return unnumbered or headed or mentioned
