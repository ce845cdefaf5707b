"""JSON for a client. This is where a server's messages are put into words."""

from typing import Any

from starlette.responses import JSONResponse

from rollwise.text.messages import in_words


class Answer(JSONResponse):
    def render(self, content: Any) -> bytes:
        return super().render(in_words(content))


class LongAnswer(Answer):
    """Written a piece at a time, since no other thread runs during one call of the encoder."""

    def render(self, content: Any) -> bytes:
        whole = super().render
        if isinstance(content, dict):
            pairs = (whole(str(key)) + b":" + self.render(value) for key, value in content.items())
            return b"{%b}" % b",".join(pairs)
        if isinstance(content, list):
            pieces = (whole(content[at : at + 50])[1:-1] for at in range(0, len(content), 50))
            return b"[%b]" % b",".join(pieces)
        return whole(content)
