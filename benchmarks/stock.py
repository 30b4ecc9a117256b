"""The baseline: calculators as the libraries' manuals teach them, under plain Voilà."""

import socket
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

SETUP = """
import altair as alt
import ipywidgets as widgets
import rulecore

alt.JupyterChart.enable_offline()

def calculator():
    skill = widgets.IntText(12, description="Skill").add_class("rc-input-skill")
    modifier = widgets.IntSlider(0, -10, 10, description="Modifier")
    tools = widgets.Dropdown(options=[("Basic", 0), ("Good", 1)], description="Tools")
    hurried = widgets.Checkbox(description="Hurried")
    answer = widgets.HTML().add_class("rc-result")

    def draw():
        total = modifier.value + tools.value - 2 * hurried.value
        result = rulecore.calc("gurps.success-roll", skill=skill.value, modifier=total)
        answer.value = result.sentence
        rows = [{"outcome": name, "chance": float(p)} for name, p in result.odds.items()]
        bars = alt.Chart(alt.Data(values=rows)).mark_bar().encode(x="chance:Q", y="outcome:N")
        return bars.properties(usermeta={"embedOptions": {"renderer": "svg"}})

    chart = alt.JupyterChart(draw()).add_class("rc-chart")
    for each in (skill, modifier, tools, hurried):
        each.observe(lambda _: setattr(chart, "chart", draw()), "value")
    return widgets.VBox([answer, chart, skill, modifier, tools, hurried]).add_class("rc-calculator")
"""


@contextmanager
def stock_voila(folder: Path, counts: Iterable[int]) -> Iterator[tuple[str, int]]:
    """Serve a page `N.ipynb` with N calculators for each count. Gives their URL and the PID."""
    for count in counts:
        cells = [new_markdown_cell("# A chapter\n\nSome rules."), new_code_cell(SETUP)]
        cells += [new_code_cell("calculator()") for _ in range(count)]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, folder / f"{count}.ipynb")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = folder / "voila.log"
    command = [sys.executable, "-m", "voila", "--no-browser", f"--port={port}", str(folder)]
    with log.open("wb") as output, subprocess.Popen(command, stderr=output) as voila:
        try:
            yield f"http://localhost:{port}/voila/render", voila.pid
        finally:
            voila.terminate()
