from resleeve.core.messages import Message
from resleeve.formats.rulebook.reader import Data


def with_mechanisms(data: Data, notes: list[Message]) -> Data:
    return data
