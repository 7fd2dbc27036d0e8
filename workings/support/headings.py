"""What the heading of a roster's column means."""

import re
from enum import Enum
from functools import lru_cache

from workings.support.names import squashed

_NUMBER = "(id|number|num|no|nr|idnumber|idno|code|identifier)"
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
