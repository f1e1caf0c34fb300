"""The report's files: one HTML page that needs no network, and the same results as JSON."""

from collections.abc import Callable, Iterable
from pathlib import Path

import pygal
from jinja2 import Template
from msgspec import json
from pygal.style import Style

from bench.load.report import results as shown
from bench.load.report.figures import ALL_REQUESTS, MOVES, Period
from bench.load.report.results import Results
from bench.load.report.verdict import TIMED_ROWS

Line = Callable[[Period], float | None]

_STYLE = Style(
    background="transparent",
    plot_background="transparent",
    foreground="#444",
    foreground_subtle="#bbb",
    font_family="system-ui, sans-serif",
    label_font_size=12,
    major_label_font_size=12,
    legend_font_size=12,
    title_font_size=12,
    stroke_width=2,
    colors=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555"),
)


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


def _charts(results: Results) -> dict[str, str]:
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


def _chart(timeline: list[Period], lines: Iterable[tuple[str, Line]]) -> str:
    chart = pygal.XY(
        style=_STYLE,
        js=[],  # the default is a script from the network
        width=560,
        height=320,
        margin=8,
        x_title="Seconds",
        include_x_axis=True,
        show_dots=len(timeline) < 20,
        legend_at_bottom=True,
        legend_at_bottom_columns=2,
        truncate_legend=-1,
        max_scale=6,
        disable_xml_declaration=True,
    )
    for name, line in lines:
        points = [(period.ended_at, line(period)) for period in timeline]
        if known := [point for point in points if point[1] is not None]:
            chart.add(name, known)
    return str(chart.render())
