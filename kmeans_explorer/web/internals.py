"""All that reaches into Streamlit's insides. Read this file again whenever Streamlit is upgraded."""

import socket
import sys
from threading import Thread
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import cli_util, config, net_util, runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext, add_script_run_ctx, get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile
from streamlit.web.server import server_util


def keep_to_this_machine() -> None:
    """Streamlit would look up the machine's addresses to judge a page's origin, and write large uploads to disk."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    MultiPartParser.spool_max_size = sys.maxsize


def announce() -> None:
    """Says where the app is, and opens it unless told not to. For an `st.App`, Streamlit opens nothing."""
    address = config.get_option("server.address") or "localhost"
    here = server_util.get_url(server_util.get_display_address(address))
    print(f"K-Means Explorer is at {here} (Ctrl+C stops it)", flush=True)
    if address in ("0.0.0.0", "::"):
        print(f"Others on your network can use {server_util.get_url(socket.gethostname())}", flush=True)
    if not config.get_option("server.headless"):
        cli_util.open_browser(here)


def this_run() -> ScriptRunContext:
    context = get_script_run_ctx()
    assert context
    return context


class Sessions:
    """One for each tab."""

    def is_connected(self, session: str) -> bool:
        return runtime.get_instance().is_active_session(session)

    def close(self, session: str) -> None:
        """A closed tab's widgets still refer to the data, and Streamlit drops them only when a later tab closes."""
        server = runtime.get_instance()

        def on_the_loop() -> None:
            server.close_session(session)
            server.media_file_mgr.remove_orphaned_files()  # a download goes on the second pass: closing was the first

        server._get_async_objs().eventloop.call_soon_threadsafe(on_the_loop)


def take_upload(file: UploadedFile) -> bytes:
    """Streamlit would keep every file uploaded in a tab for as long as the tab lives."""
    context = this_run()
    if isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    return file.getvalue()


def claim_download(context: ScriptRunContext, data: bytes, mime: str, label: str, file_name: str) -> None:
    """Keeps a download until its tab moves on.

    Streamlit drops an unclaimed file once any two pages have run, which in a class can be before it is fetched.
    """
    claim = Thread(target=runtime.get_instance().media_file_mgr.add, args=(data, mime, label, file_name, True))
    add_script_run_ctx(claim, context).start()
    claim.join()


def set_fallback(key: str, value: Any) -> None:
    """The value of this key's widget if the browser has none. Unlike `st.session_state`, it overwrites nothing."""
    state = this_run().session_state
    with state._lock:
        state._state._old_state[key] = value
