"""Question files as a lecturer might write them, with and without slips."""

import re
from pathlib import Path

import pytest

from forestedu.practice import bank
from forestedu.practice.checking import check_function, check_value
from forestedu.practice.models import model_fault
from forestedu.practice.question_file import read_questions

MANUAL = (Path(__file__).parents[2] / "docs/questions.md").read_text(encoding="utf-8")
MANUAL = MANUAL.partition("## Your own questions")[0]  # test_own_questions.py runs the rest
TOML = "\n".join(re.findall(r"```toml\n(.*?)```", MANUAL, re.S))
CODE = "\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.S))


@pytest.fixture
def read(tmp_path):
    def read(text=TOML, code=CODE, **saving):
        (tmp_path / "week3.toml").write_text(text, **{"encoding": "utf-8"} | saving)
        if code:
            (tmp_path / "week3.py").write_text(code)
        return read_questions(tmp_path / "week3.toml")

    return read


@pytest.mark.parametrize("saving", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}])
def test_the_manual_s_examples_work(read, saving):
    _, (value, function, model, explanation), (question,) = read(**saving)
    assert r"$\rho\sigma^2$" in value.hint
    assert check_value(value, "1/2", "").correct
    assert "independent" in check_value(value, 0, "").text
    assert check_function(function, lambda counts: min(counts) / sum(counts), "").correct is False
    assert "accuracy" in check_function(function, lambda c: max(c) / sum(c), "").text
    assert "def error_rate(counts):" in function.worked
    assert not model_fault(model, model.answer(*model.data()))
    assert "no limit" in model_fault(model, next(iter(model.mistakes))(*model.data()))
    assert explanation.id == "why-deep-trees"
    assert [option.text for option in question.options if option.correct] == ["Bagging"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("answer = 0.5", "answer = 1/2", r"week3.toml: .*line 3"),
        ("answer = 0.5", "answer = true", "exercise 'the-floor-of-two': answer must be a number"),
        ("answer = 0.5", "anser = 0.5", "exercise 'the-floor-of-two': 'anser' does not belong"),
        ("answer = 0\n", "", "exercise 'the-floor-of-two': mistake 1: it has no answer"),
        ('id = "why-deep-trees"\n', "", "exercise 4: it has no id"),
        ('"why-deep-trees"', '"Why deep"', "exercise 'Why deep': an id is small letters"),
        ('"ERROR_RATE_TRIALS"', '"TRIALS"', "exercise 'error-rate': .* does not define 'TRIALS'"),
        ("[quiz.right]", "[[quiz.wrong]]", "quiz 'all-features': it has no right"),
        ('text = "Bagging"', "text = 3", "quiz 'all-features': right: text must be text"),
        ("[[quiz]]", "[quiz]", "week3.toml: quiz must be a list of tables"),
        *[
            ('"Bagging"', f'"$x \\{command}$"', "right: text has a backslash between double quotes")
            for command in ("rho", "frac12", "times", "beta", "neq")
        ],
    ],
)
def test_a_slip_is_named_with_its_file_and_entry(read, old, new, message):
    with pytest.raises(ValueError, match=message) as error:
        read(TOML.replace(old, new))
    assert str(error.value).startswith("week3.toml: ")


@pytest.mark.parametrize(("code", "message"), [("", "no week3.py"), ("1 /", "week3.py does not")])
def test_missing_or_broken_functions_are_named(read, code, message):
    with pytest.raises(ValueError, match=f"week3.toml: exercise 'error-rate': .*{message}"):
        read(code=code)


@pytest.mark.parametrize("second", ["lesson01.toml", "lesson02.toml"])
def test_a_repeated_id_names_both_files(tmp_path, monkeypatch, second):
    for name in ("lesson01.toml", second):
        with (tmp_path / name).open("a") as file:
            file.write("[[exercise]]\nid = 'twice'\nhint = 'a'\nsolution = 'b'\n")
    monkeypatch.setattr(bank, "QUESTIONS", tmp_path)
    with pytest.raises(ValueError, match=f"{second}: the id 'twice' is already used in lesson01"):
        bank.banks.__wrapped__()
