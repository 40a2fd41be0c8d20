"""Events as they are stored: a kind, and JSON."""

import orjson

from askance.state import events
from askance.state.events import Event

KINDS = {
    event.kind: event
    for event in vars(events).values()
    if isinstance(event, type) and issubclass(event, Event) and event is not Event
}


def encode(event: Event) -> str:
    return orjson.dumps(event, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def decode(kind: str, data: str) -> Event:
    return KINDS[kind](**orjson.loads(data))
