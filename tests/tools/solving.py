"""Work a handout as a student would: from its own cells and wording, and never from the key."""

import contextlib
import io
import json
import re

MODELS = {
    "The first split": "t = {model}.fit(X, label).tree_\n"
    "n, i = t.n_node_samples, t.impurity\nanswer = i[0] - (n[1] * i[1] + n[2] * i[2]) / n[0]",
    "A regression tree": "answer = ((y - {model}.fit(X, y).predict(X)) ** 2).mean()",
    "A pruned tree": "answer = (1 - {model}.fit(X, y).score(X, y)) * np.var(y)",
    "Cross-validation": "from sklearn.model_selection import cross_val_predict\n"
    "answer = ((y - cross_val_predict({model}, X, y, cv=5)) ** 2).mean()",
    "Out-of-bag error": "answer = (1 - {model}.fit(X, y).oob_score_) * np.var(y)",
    "The most important feature": "answer = max({model}.fit(X, y).feature_importances_)",
    "Predictions": "answer = RandomForestRegressor(random_state=1).fit(X, y).predict(X_new)",
}


def model_answers(notebook):
    """Code for each question about the data, by the question's name."""
    found = {}
    for cell in notebook["cells"]:
        heading = re.match(r"## (q\d+)\. (.*) \(", cell["source"])
        if heading and heading[2] in MODELS:
            model = re.search(r"`(\w+Regressor\(.*?\)|\w+Classifier\(.*?\))`", cell["source"])
            found[heading[1]] = MODELS[heading[2]].format(model=model and model[1])
    return found


def fill(notebook, answers, run=True):
    """A copy with these lines of code in place of `answer = ...`, and with what it prints."""
    notebook, names = json.loads(json.dumps(notebook)), {}
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for count, cell in enumerate(code, 1):
        if (name := cell["id"].removesuffix("-answer")) in answers:
            cell["source"] = cell["source"].replace("answer = ...", answers[name])
        if run:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(cell["source"], names)
            text = printed.getvalue().splitlines(keepends=True)
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": text}]
            cell["execution_count"] = count
    return notebook
