"""Asks a server that speaks OpenAI's protocol for chat completions."""

import os
import re
from functools import partial

import httpx

from kg.errors import InputError, KgError
from kg.importers.fetch.client import BusyError, FetchError, answer_of, patiently, raise_if_busy
from kg.refining.answers import Answer, form_for, read_answers
from kg.refining.questions import Piece

KEY_VARIABLE = "KG_MODEL_KEY"
_RESUME = "Any answers so far are kept, and `kg refine` goes on from there."
_PRIVATE_HOST = re.compile(r"[\w-]+(\.local)?|(10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+")
TIMEOUT = httpx.Timeout(600, connect=10)  # a model on a laptop takes minutes for a piece


class Chat:
    """One model at one address. Redirects are not followed, so nothing goes anywhere else."""

    def __init__(self, url: str, model: str) -> None:
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host:
            raise InputError("Give an http or https address, such as http://localhost:11434/v1.")
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not re.fullmatch("[!-~]*", self._key):
            raise InputError(f"{KEY_VARIABLE} holds a space or a character that no key has.")
        path = address.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self._url = address.copy_with(path=f"{path}/chat/completions")
        self._model, self._is_structured = model, True
        # A proxy would see the papers, and could not reach this machine's own model.
        is_local = re.fullmatch(r"localhost|127\.[\d.]+|::1|0\.0\.0\.0", address.host)
        is_private = is_local or _PRIVATE_HOST.fullmatch(address.host)
        if self._key and address.scheme == "http" and not is_private:
            raise InputError(f"kg sends {KEY_VARIABLE} to {address.host} only over https.")
        self._post = partial(
            httpx.post, timeout=TIMEOUT, trust_env=not is_local or address.scheme == "https"
        )
        self.place = f"{address.scheme}://{address.netloc.decode()}"

    def ask(self, piece: Piece) -> dict[str, Answer]:
        """Return the answers. After a reply that is mostly broken or missing, ask once more."""
        answers: dict[str, Answer] = {}
        for _ in range(2):
            try:
                answers |= read_answers(patiently(partial(self._reply, piece)))
            except FetchError as error:
                cause = str(error.__cause__) or type(error.__cause__).__name__
                raise KgError(f"No answer from {self.place}: {cause}. {_RESUME}") from None
            if sum(each.id in answers for each in piece.questions) > len(piece.questions) * 0.9:
                break
        return answers

    def _reply(self, piece: Piece) -> str:
        body = {"model": self._model, "messages": [{"role": "user", "content": piece.text}]}
        extras = (
            {"temperature": 0, "response_format": form_for(piece)} if self._is_structured else {}
        )
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        response = self._post(self._url, json=body | extras, headers=headers)
        if extras and response.status_code in (400, 422, 501):
            self._is_structured = False
            return self._reply(piece)
        raise_if_busy(response)
        if not response.is_success:
            raise KgError(f"{answer_of(response).rstrip('.')}. {_RESUME}")
        try:
            reply = response.json()["choices"][0]["message"]["content"] or ""
            return reply.replace(self._key, "…") if len(self._key) > 8 else str(reply)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise BusyError("its reply is no chat completion") from error
