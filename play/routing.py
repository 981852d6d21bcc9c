from typing import Any

from django.urls import path, re_path

from play.adapters.websocket.consumer import GameConsumer


async def refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


websocket_urlpatterns = [
    path("ws/games/<slug:code>/", GameConsumer.as_asgi()),
    re_path("", refuse),  # type: ignore[arg-type]
]
