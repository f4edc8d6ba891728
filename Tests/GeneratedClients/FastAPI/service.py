"""A small service whose own OpenAPI document `scripts/check-fastapi` generates a client from."""

import socket
import sys
from collections.abc import AsyncIterable
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Literal

import uvicorn
from fastapi import Cookie, Depends, FastAPI, File, Form, Header, HTTPException, Query, UploadFile
from fastapi.responses import Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.sse import EventSourceResponse
from pydantic import BaseModel, Field

app = FastAPI()


class Text(BaseModel):
    kind: Literal["text"]
    words: str


class Link(BaseModel):
    kind: Literal["link"]
    url: str


class NoteDraft(BaseModel):
    title: str
    owner: str | None
    price: Decimal
    due: date | None = None
    content: Annotated[Text | Link, Field(discriminator="kind")]


class Note(NoteDraft):
    id: int
    created: datetime


class NoteEdit(BaseModel):
    title: str = ""
    owner: str | None = None


class Schedule(BaseModel):
    due: date | None = None


class Problem(BaseModel):
    detail: str


class Echo(BaseModel):
    values: list[str]


class Numbers(BaseModel):
    items: list[int]
    total: int


notes: dict[int, Note] = {}


def changed(id: int, edit: BaseModel) -> Note:
    notes[id] = notes[id].model_copy(update=edit.model_dump(exclude_unset=True))
    return notes[id]


@app.post("/notes", status_code=201)
def add_note(draft: NoteDraft) -> Note:
    # Python's times have no zone unless one is asked for.
    note = Note(id=len(notes) + 1, created=datetime(2025, 3, 1, 10), **draft.model_dump())
    notes[note.id] = note
    return note


@app.get("/notes/{id}", responses={404: {"model": Problem}})
def get_note(id: int) -> Note:
    if id not in notes:
        raise HTTPException(404, "No such note.")
    return notes[id]


@app.patch("/notes/{id}")
def edit_note(id: int, edit: NoteEdit) -> Note:
    return changed(id, edit)


@app.put("/notes/{id}/schedule")
def schedule_note(id: int, schedule: Schedule) -> Note:
    return changed(id, schedule)


@app.get("/numbers")
def list_numbers(
    token: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())], offset: int = 0, limit: int = 10
) -> Numbers:
    if token.credentials != "open sesame":
        raise HTTPException(401)
    return Numbers(items=list(range(8))[offset : offset + min(limit, 3)], total=8)


@app.get("/search")
def search(
    tag: Annotated[list[str], Query()],
    day: date,
    x_trace: Annotated[str, Header()],
    visit: Annotated[str, Cookie()],
) -> Echo:
    return Echo(values=[*tag, str(day), x_trace, visit])


@app.post("/login")
def login(name: Annotated[str, Form()], scopes: Annotated[list[str], Form()]) -> Echo:
    return Echo(values=[name, *scopes])


@app.post("/files")
async def upload(files: Annotated[list[UploadFile], File()], caption: Annotated[str, Form()]) -> Echo:
    return Echo(values=[caption] + [f"{f.filename} {(await f.read()).hex()}" for f in files])


@app.get("/logo", response_class=Response, responses={200: {"content": {"image/png": {}}}})
def logo():
    return Response(b"\x89PNG", media_type="image/png")


@app.get("/events", response_class=EventSourceResponse)
async def events() -> AsyncIterable[Note]:
    for note in notes.values():
        yield note


@app.get("/lines")
async def lines() -> AsyncIterable[Note]:
    for note in notes.values():
        yield note


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    with open(sys.argv[1], "w") as address:
        print(f"http://127.0.0.1:{listener.getsockname()[1]}", file=address)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
