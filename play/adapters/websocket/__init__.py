"""The WebSocket adapter. docs/protocol.md describes its messages."""
