"""A visitor without a browser. It sends what a browser would, for tests of the server and for loading it."""

from contextlib import contextmanager

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

PATIENCE_SECONDS = 300


@contextmanager
def connected(address, cookie=True):
    """Without `cookie`, it is as if a proxy had dropped the app's own."""
    http = requests.Session()
    http.trust_env = False
    for path in ("/", "/_stcore/health") if cookie else ("/_stcore/health",):
        http.get(address + path)
    token = http.headers["X-Xsrftoken"] = http.cookies["_streamlit_xsrf"]
    with connect(
        f"{address.replace('http', 'ws')}/_stcore/stream",
        subprotocols=["streamlit", token],
        additional_headers={"Cookie": "; ".join(map("=".join, http.cookies.items()))},
        proxy=None,
        max_size=None,
        ping_interval=None,
    ) as socket:
        yield Client(address, http, socket)


class Client:
    def __init__(self, address, http, socket):
        self.address, self.http, self.socket = address, http, socket
        self.session, self.elements = "", {}

    def open(self, page="", widgets=()):
        self.elements.clear()
        self._ask("script_finished", rerun_script={"page_name": page, "widget_states": {"widgets": widgets}})

    def upload(self, name, data):
        self.open()
        request = {"file_names": [name], "session_id": self.session}
        (urls,) = self._ask("file_urls_response", file_urls_request=request).file_urls
        self.http.put(self.address + urls.upload_url, files={"file": (name, data)}).raise_for_status()
        files = {"uploaded_file_info": [{"name": name, "file_id": urls.file_id}]}
        self.open(widgets=[{"id": self.elements["file_uploader"].id, "file_uploader_state_value": files}])

    def click_download(self):
        """Returns the path of the file that the page's first download button builds."""
        file = {"file_id": self.elements["download_button"].deferred_file_id}
        request = {"session_id": self.session, "deferred_file": file}
        return self._ask("backend_operation_response", backend_operation_request=request).deferred_file.url

    def fetch(self, path):
        response = self.http.get(self.address + path)
        response.raise_for_status()
        return response.content

    def _ask(self, answer, **request):
        """Sends a message and waits for one of the kind `answer`, keeping the first element of each kind."""
        self.socket.send(BackMsg(**request).SerializeToString())
        while not (message := ForwardMsg.FromString(self.socket.recv(PATIENCE_SECONDS))).HasField(answer):
            self.session = self.session or message.new_session.initialize.session_id
            if kind := message.delta.new_element.WhichOneof("type"):
                self.elements.setdefault(kind, getattr(message.delta.new_element, kind))
        assert "exception" not in self.elements, self.elements["exception"]
        return getattr(message, answer)
