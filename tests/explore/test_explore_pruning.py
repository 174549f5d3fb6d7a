import numpy as np
from pictures import assert_close, draw, sweep
from sklearn.datasets import make_moons
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe
from forestedu.explore.pruning import STOPPING_RULES

TRAIN, VALIDATION, FRESH = (make_moons(200, noise=0.35, random_state=seed) for seed in range(3))


def plain(**settings):
    return DecisionTreeClassifier(random_state=0, **settings).fit(*TRAIN)


def test_stopping_rules():
    for setting, caption, (left, right) in sweep(fe.explore.stopping_rules(*TRAIN, *FRESH)):
        rule = setting["rule"]
        model = plain(**{rule: STOPPING_RULES[rule][setting["strictness"] - 1]})
        assert f"gives {model.get_n_leaves()} lea" in caption
        assert f"{model.score(*TRAIN):.3f}, true accuracy {model.score(*FRESH):.3f}" in caption
        models = [plain(**{rule: value}) for value in STOPPING_RULES[rule]]
        for name, rows in {"training": TRAIN, "true": FRESH}.items():
            assert_close(right.curve(name).T, [[m.get_n_leaves(), m.score(*rows)] for m in models])
        assert_close(right.rings, [[model.get_n_leaves(), model.score(*FRESH)]])
        left.assert_ground(model.predict_proba)


def test_reduced_error_steps_lead_from_the_full_tree_to_the_pruned_one():
    full = plain()
    explorer = fe.explore.reduced_error_steps(full, *VALIDATION, *FRESH)
    captions = {setting["step"]: caption for setting, caption, _ in sweep(explorer)}
    pruned = fe.pruning.reduced_error_prune(full, *VALIDATION)
    for step, tree in ((0, full), (full.get_n_leaves() - 1, pruned)):
        validation, true = (np.mean(tree.predict(X) == y) for X, y in (VALIDATION, FRESH))
        assert f"accuracy {validation:.3f}, true accuracy {true:.3f}" in captions[step]
        _, _, (left, right) = draw(explorer, step=step)
        leaves = fe.read_tree(tree).root.leaves()
        assert [len(left.marked(k)) for k in (0, 1)] == np.bincount(
            [np.argmax(leaf.counts) for leaf in leaves]
        ).tolist()
        right.assert_rows(*VALIDATION)
        right.assert_ground(lambda at, tree=tree: np.eye(2)[tree.predict(at)])


def test_cost_complexity():
    explorer = fe.explore.cost_complexity(*TRAIN, *FRESH, [0.001, 0.01, 0.3])
    for setting, caption, (left, right) in sweep(explorer):
        model = plain(ccp_alpha=setting["alpha"])
        folds = cross_val_score(model, *TRAIN, cv=5)
        assert caption.startswith(f"{model.get_n_leaves()} lea")
        assert f"cross-validated {folds.mean():.3f}, true {model.score(*FRESH):.3f}" in caption
        scores = {
            "training": model.score(*TRAIN),
            "cross-validated": folds.mean(),
            "true": model.score(*FRESH),
        }
        for name, score in scores.items():
            assert_close(np.interp(setting["alpha"], *right.curve(name)), score)
        assert_close(right.rings, [[setting["alpha"], folds.mean()]])
        depths = np.vstack([left.marked(0), left.marked(1)])[:, 1]
        assert sorted(depths) == sorted(
            model.tree_.compute_node_depths()[model.tree_.children_left < 0] - 1
        )
