"""Hypothesis strategies that any rule's signature gives rise to."""

from hypothesis import strategies as st


def _values(parameter, start):
    spec = parameter.spec
    if parameter.kind is bool:
        values = st.booleans()
    elif parameter.choices:
        values = st.sampled_from(list(parameter.choices))
    elif parameter.numeric:
        values = st.integers(
            int(spec.low + 0.999) if spec.low > 0 else int(spec.low), int(spec.high)
        )
    else:
        return st.just(start)
    return st.just(start) | values


def inputs_for(rule):
    """Values within each input's own limits. Together they may still be refused."""
    start = rule.starting_inputs()
    return st.fixed_dictionaries({n: _values(p, start[n]) for n, p in rule.parameters.items()})
