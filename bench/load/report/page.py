"""The report's files: one HTML page that needs no network, and the same results as JSON."""

from collections.abc import Callable, Iterable
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import pygal
from jinja2 import Template
from msgspec import json
from pygal.style import Style

from bench.load.report import results as shown
from bench.load.report.figures import ALL_REQUESTS, MOVES, Period
from bench.load.report.results import Results
from bench.load.report.verdict import TIMED_ROWS

Line = Callable[[Period], float | None]

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7b3294", "#555")
_STYLE = {
    "background": "transparent",
    "plot_background": "transparent",
    "guide_stroke_color": "#ddd",
    "major_guide_stroke_color": "#ddd",
    "font_family": "system-ui, sans-serif",
    "label_font_size": 12,
    "major_label_font_size": 12,
    "title_font_size": 12,
}


class Chart(NamedTuple):
    svg: str
    legend: dict[str, str]  # each line's colour


def write_report(results: Results, html: Path) -> None:
    period = shown.last_period(results)
    tables = [shown.steps_table(results.limit.steps)] if results.limit else []
    tables += [shown.requests_table(period), shown.usage_table(period), shown.errors_table(period)]
    template = Template(Path(__file__).with_name("page.html").read_text(), autoescape=True)
    page = template.render(
        results=results,
        headline=shown.headline(results),
        findings=shown.findings(results),
        tables=[table for table in tables if table.rows],
        charts=_charts(results),
    )
    html.parent.mkdir(parents=True, exist_ok=True)
    html.write_text(page, encoding="utf-8")
    html.with_suffix(".json").write_bytes(json.format(json.encode(results)))


def _charts(results: Results) -> dict[str, Chart]:
    def p99(name: str) -> Line:
        return lambda period: period.row(name).p99_ms

    def usage(name: str, figure: str) -> Line:
        return lambda period: getattr(period.usage.get(name), figure, None)

    def each_process(figure: str) -> Iterable[tuple[str, Line]]:
        return ((name, usage(name, figure)) for name in results.whole.usage)

    charts: dict[str, Iterable[tuple[str, Line]]] = {
        "Players": [("players", lambda period: period.players)],
        "Requests a second": [
            ("all", lambda period: period.per_second(period.row(ALL_REQUESTS).count)),
            ("failed", lambda period: period.per_second(period.row(ALL_REQUESTS).failures)),
            ("moves", lambda period: period.per_second(period.row(MOVES).count)),
        ],
        "Delay at p99, in ms": [(name, p99(name)) for name in TIMED_ROWS],
        "Busy cores": each_process("busy_cores"),
        "Memory, in MiB": each_process("memory_mib"),
        "Event-loop lag at p99, in ms": each_process("lag_p99_ms"),
    }
    return {title: _chart(results.timeline, lines) for title, lines in charts.items()}


def _chart(timeline: list[Period], lines: Iterable[tuple[str, Line]]) -> Chart:
    points, legend = {}, {}
    # A line with no points still uses up its colour, so a process has one colour in every chart.
    for (name, line), colour in zip(lines, cycle(_COLOURS)):
        if known := [(it.ended_at, line(it)) for it in timeline if line(it) is not None]:
            points[name], legend[name] = known, colour
    chart = pygal.XY(
        style=Style(colors=tuple(legend.values()) or _COLOURS, **_STYLE),
        js=[],  # the default is a script from the network
        width=560,
        height=280,
        margin=12,
        x_title="Seconds",
        include_x_axis=True,
        show_dots=len(timeline) < 20,
        show_legend=False,  # the page's own legend can wrap
        stroke_style={"width": 2},
        max_scale=6,
        disable_xml_declaration=True,
    )
    for name, known in points.items():
        chart.add(name, known)
    return Chart(chart.render(), legend)
