from pathlib import Path

from exercises.catalogue._statements import TrueOrFalse
from exercises.kit import exercise


@exercise("deep-learning-concepts", topic="Neural networks", title="Concepts of deep learning")
class DeepLearningConcepts(TrueOrFalse):
    """True or false: why deep learning works now, how networks are trained, and manifolds."""

    bank = Path(__file__).with_suffix(".toml")
