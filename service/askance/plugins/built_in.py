"""Askance's own plug-ins, written as entry points, in the order that they are listed.

They are here rather than in pyproject.toml because installed metadata loses that order, and goes
stale in a checkout.
"""

MODELS = {
    "auto": "askance.learning.models.auto:AUTO",
    "knn": "askance.learning.models.knn:KNN",
    "logistic": "askance.learning.models.logistic:LOGISTIC",
    "forest": "askance.learning.models.forest:FOREST",
}
STRATEGIES = {
    "coverage": "askance.learning.strategies.coverage:COVERAGE",
    "diverse": "askance.learning.strategies.diverse:DIVERSE",
    "least_confidence": "askance.learning.strategies.least_confidence:LEAST_CONFIDENCE",
    "margin": "askance.learning.strategies.margin:MARGIN",
    "entropy": "askance.learning.strategies.entropy:ENTROPY",
    "committee": "askance.learning.strategies.committee:COMMITTEE",
    "random": "askance.learning.strategies.random:RANDOM",
}
ENCODERS = {
    "standard": "askance.learning.encoders.number:Number",
    "one_hot": "askance.learning.encoders.category:Category",
    "tfidf": "askance.learning.encoders.terms:Terms",
    "vector": "askance.learning.encoders.embedding:Embedding",
}
ORACLES = {
    "ideal": "askance.simulation.biases:Ideal",
    "herding": "askance.simulation.biases:Herding",
    "cognitive": "askance.simulation.biases:Cognitive",
    "hot_hand": "askance.simulation.biases:HotHand",
    "gamblers": "askance.simulation.biases:Gamblers",
    "representative": "askance.simulation.biases:Representative",
    "anchoring": "askance.simulation.biases:Anchoring",
    "regret_aversion": "askance.simulation.biases:RegretAversion",
}
TITLES = {
    "auto": "Automatic",
    "knn": "Nearest neighbours",
    "logistic": "Logistic regression",
    "diverse": "Uncertain and diverse",
    "committee": "Query by committee",
    "standard": "Standardised",
    "one_hot": "One-hot",
    "tfidf": "TF-IDF",
    "gamblers": "Gambler's fallacy",
}
"""For the pages, where the name itself does not read well."""
