import httpx
from prometheus_client.parser import text_string_to_metric_families


def samples(server):
    text = httpx.get(f"{server.url}/metrics", verify=False).text
    return [sample for family in text_string_to_metric_families(text) for sample in family.samples]


def metric(server, name, **labels):
    """The sum of a metric's series that have these labels."""
    return sum(
        s.value for s in samples(server) if s.name == name and labels.items() <= s.labels.items()
    )
