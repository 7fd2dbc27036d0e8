from pathlib import Path

from exercises.catalogue._statements import TrueOrFalse
from exercises.kit import exercise


@exercise("learning-concepts", topic="Learning basics", title="Concepts of learning")
class LearningConcepts(TrueOrFalse):
    """True or false: instances, target functions and hypotheses; lazy learning; validation and testing."""

    bank = Path(__file__).with_suffix(".toml")
