"""A client that operates a local server over Streamlit's WebSocket protocol, without a browser."""

import asyncio
import time
from typing import Any, Self

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

TIMEOUT_S = 120


class Client:
    def __init__(self, url: str, query: str) -> None:
        self.url, self.query, self.page = url, query, ""
        self.widgets: dict[str, Any] = {}  # by key
        self.errors: list[str] = []
        self.chart_count = 0  # players and Plotly charts received

    async def __aenter__(self) -> Self:
        address = self.url.replace("http", "ws", 1) + "/_stcore/stream"
        self.socket = await connect(address, max_size=None, proxy=None, ping_interval=None)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.socket.close()

    async def rerun_script(self, *changes: WidgetState, page: str | None = None) -> float:
        """Return the time in ms until the script has finished."""
        self.page = self.page if page is None else page
        message = BackMsg(rerun_script={"query_string": self.query, "page_name": self.page})
        message.rerun_script.widget_states.widgets.extend(changes)
        start_time = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        while await self._receive_until("script_finished") == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            pass
        return 1000 * (time.perf_counter() - start_time)

    async def set_slider(self, key: str, step: int) -> float:
        slider, previous_chart_count = self.widgets[key], self.chart_count
        value = {"data": [slider.options[step % len(slider.options)]]}
        latency_ms = await self.rerun_script(WidgetState(id=slider.id, string_array_value=value))
        if self.chart_count == previous_chart_count:
            self.errors.append(f"Received no chart after setting {key} to step {step}.")
        return latency_ms

    async def select_option(self, key: str, option: str) -> float:
        return await self.rerun_script(WidgetState(id=self.widgets[key].id, string_value=option))

    async def upload_file(self, content: bytes) -> None:
        await self.rerun_script(page="data")
        request = {"file_names": ["a.csv"], "session_id": self.session_id}
        await self.socket.send(BackMsg(file_urls_request=request).SerializeToString())
        urls = (await self._receive_until("file_urls_response")).file_urls[0]
        await asyncio.to_thread(self._put_file, urls.upload_url, content)
        file = {"name": "a.csv", "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        widget_id = self.widgets["upload_target_file_0"].id
        await self.rerun_script(
            WidgetState(id=widget_id, file_uploader_state_value={"uploaded_file_info": [file]})
        )
        assert "data=upload" in self.query, f"query is {self.query!r}; expected data=upload"

    def _put_file(self, path: str, content: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False  # no proxy
            token = http.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
            files, headers = {"file": ("a.csv", content)}, {"X-Xsrftoken": token}
            http.put(self.url + path, files=files, headers=headers).raise_for_status()

    async def _receive_until(self, expected_type: str) -> Any:
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), TIMEOUT_S))
            message_type = message.WhichOneof("type")
            if message_type == expected_type:
                return getattr(message, message_type)
            if message_type == "new_session":
                self.session_id = message.new_session.initialize.session_id
            elif message_type == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif message_type == "delta":
                self._handle_delta(message.delta)

    def _handle_delta(self, delta: Any) -> None:
        node = delta.new_element if delta.HasField("new_element") else delta.add_block
        if node_type := node.WhichOneof("type"):
            proto = getattr(node, node_type)
            is_player = getattr(proto, "component_name", "") == "itss_player"
            self.chart_count += is_player or node_type == "plotly_chart"
            if node_type == "exception" or (node_type == "alert" and proto.format == proto.ERROR):
                self.errors.append(str(proto))
            if getattr(proto, "id", ""):
                self.widgets[proto.id.split("-", 2)[-1]] = proto
