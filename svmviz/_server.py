"""JupyterLab as the course starts it. `python -m svmviz._server` takes JupyterLab's arguments."""

import sys
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each of a kernel's messages at once. By default TCP may hold one back for 40 ms."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def launch(*arguments: str) -> None:
    ours = [
        "--ip=127.0.0.1",
        "--allow-root",  # in a container there is often no other user
        "--ServerApp.kernel_websocket_connection_class=svmviz._server.PromptConnection",
    ]
    LabApp.launch_instance([*ours, *arguments])  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    launch(*sys.argv[1:])
