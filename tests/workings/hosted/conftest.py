import pytest

import workings

ROSTER = '''id,name,email
ada,Ada Example,Ada@example.org
ben,"Ben <b>|& ""Sample""",ben@example.org
007,Cleo Specimen,
'''


@pytest.fixture(scope="package")
def built_course(tmp_path_factory):
    """A starter course with a typed question and two functions, built for a made-up class."""
    folder = tmp_path_factory.mktemp("course")
    workings.init(folder)
    (folder / "ps1.yaml").write_text("title: Set <1>\nquestions: [norms, code-entropy, code-lp-norm]\n")
    (folder / "roster.csv").write_text(ROSTER)
    workings.build(folder / "ps1.yaml", roster=folder / "roster.csv", out=folder / "ps1", formats="md")
    return folder
