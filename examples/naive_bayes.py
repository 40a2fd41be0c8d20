"""Models of your own: any scikit-learn classifier that has `predict_proba`.

    askance serve --plugin examples/naive_bayes.py

Then start a session with `model="nb"` or `model="pca_nb"`.
"""

from sklearn.decomposition import PCA
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline


def pca_nb():
    """Naive Bayes on the principal components, which are less correlated than the columns."""
    return make_pipeline(PCA(0.95), GaussianNB(var_smoothing=0.05))


MODELS = {"nb": GaussianNB, "pca_nb": pca_nb}
