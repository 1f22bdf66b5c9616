"""Makes Streamlit let go of visitors' data, so that the workspace, which is bounded and expires, is its only holder."""

import asyncio

import streamlit as st
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from kmeans_explorer.web.visitors import VISITORS

RECONNECT_SECONDS = 60


def take_upload(file: UploadedFile) -> bytes:
    """Streamlit would keep every file uploaded in a tab for as long as the tab lives."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    return file.getvalue()


def close_session_once_left() -> None:
    """A closed tab's widgets still refer to the data, and Streamlit drops them only when a later tab closes."""
    if context := get_script_run_ctx():
        _until_disconnected(context.session_id)


def _close_later(session: str) -> None:
    asyncio.get_running_loop().call_later(min(RECONNECT_SECONDS, VISITORS.keep_seconds), _close, session)


def _close(session: str) -> None:
    server = runtime.get_instance()
    if not server.is_active_session(session):
        server.close_session(session)
        server.media_file_mgr.remove_orphaned_files()  # a download goes on the second pass, and closing was the first


@st.cache_resource(scope="session", on_release=_close_later, show_spinner=False)
def _until_disconnected(session: str) -> str:
    return session
