"""The replay: Python works out every frame, and the JavaScript in `static` draws it."""
