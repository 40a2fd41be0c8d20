"""An encoder of your own: any scikit-learn transformer.

    askance serve --plugin examples/letters.py

Then upload a table with `encoders=["sequence:letters"]`, where `sequence` is a text column.
"""

from sklearn.feature_extraction.text import TfidfVectorizer


def letters():
    """Runs of three letters, for text that has no words, such as a DNA sequence."""
    return TfidfVectorizer(analyzer="char", ngram_range=(3, 3))


ENCODERS = {"letters": letters}
