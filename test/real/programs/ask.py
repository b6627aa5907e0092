"""Asks one question with a prompt library for Python, and prints the answer. Arguments: the library and the kind of question."""
import sys

library, kind = sys.argv[1:]
message = {"text": "Project name", "secret": "Password", "confirm": "Wipe the folder?"}.get(kind, "Pick a part")
parts = ["build", "cache", "logs"]


def with_click():
    import click

    return click.confirm(message) if kind == "confirm" else click.prompt(message, hide_input=kind == "secret")


def with_rich():
    from rich.prompt import Confirm, Prompt

    return Confirm.ask(message) if kind == "confirm" else Prompt.ask(message, password=kind == "secret")


def with_questionary():
    import questionary

    ask = getattr(questionary, {"secret": "password", "several": "checkbox"}.get(kind, kind))
    return (ask(message, parts) if kind in ("select", "several") else ask(message)).ask()


answer = globals()[f"with_{library}"]()
print(f"got {','.join(answer) if isinstance(answer, list) else str(answer).lower()}.")
