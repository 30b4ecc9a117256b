"""The form in which someone types or taps in the dice that they rolled."""

from htpy import Node, button, div, form, input, label, p, span

from rulecore.dice import Throw


def entry_form(roll_label: str, throw: Throw[object], action: str, **fields: object) -> Node:
    """Ask for one throw. It calls `do_<action>` with the `fields`, and the roll as `entry`."""
    symbols = throw.symbols()
    return form(".rc-entry", data_action=action)[
        (input(type="hidden", name=name, value=str(value)) for name, value in fields.items()),
        label(".rc-field")[
            span[f"Roll {throw} for {roll_label}"],
            input(
                type="text",
                name="entry",
                autocomplete="off",
                required=True,
                inputmode=None if symbols else "numeric",
                data_focus=not symbols,
            ),
        ],
        button(".rc-button.primary")["Enter"],
        p(".rc-muted")[throw.hint()],
        div(".rc-row")[
            (button(".rc-button", type="button", data_append=each)[each] for each in symbols)
        ],
    ]
