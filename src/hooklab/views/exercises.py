"""Verdicts, hints, solutions and questions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from hooklab.views.view import AMBER, BLUE, GREEN, GREY, RED, View, card, render

if TYPE_CHECKING:
    from hooklab.checking import Exercise
    from hooklab.checking.verdict import Verdict


def verdict(result: Verdict, after: str = "") -> View:
    heading, colour = {
        "passed": ("✓ Passed.", GREEN),
        "not yet": ("✗ Not yet.", AMBER),
        "not attempted": ("○ Not attempted.", GREY),
        "broken": ("! The check failed, not your answer.", RED),
    }[result.status]
    if result.status == "broken":
        after = (
            f"Nothing was saved. Restart the kernel and try again. If it stays, report it with the seed {result.seed}."
        )
    printed = ("What your code printed", result.printed)
    return card(heading, colour, result.message, code=result.line, worked=result.worked, after=after, folded=printed)


def hint(exercise: Exercise, number: int) -> View:
    further = f'lab.hint("{exercise.id}", 2)' if number == 1 else f'lab.solution("{exercise.id}")'
    return card(f"Hint {number}.", BLUE, exercise.hints[number - 1], after=f"Still stuck? Run `{further}`.")


def solution(exercise: Exercise) -> View:
    return card("One solution.", BLUE, code=exercise.solution, after=exercise.why)


def question(ask: str, options: list[tuple[str, bool, str]]) -> str:
    """Markdown for a question whose options unfold to their worked answers. All text is an author's Markdown."""
    from markdown_it import MarkdownIt

    inline = MarkdownIt().renderInline
    shown = [(Markup(inline(choice)), right, Markup(inline(why))) for choice, right, why in options]
    html = render("question.html", options=shown).replace("$", "&#36;")  # or JupyterLab takes $...$ for mathematics
    return f"**Question.** {ask}\n\n{html}"
