class Wire:
    """Stands between a page and its socket, to lose things as a phone's network does."""

    def __init__(self):
        self.up, self.deaf, self.sockets = True, False, []

    def install(self, page):
        page.route_web_socket("**/socket?*", self._connect)

    def _connect(self, socket):
        if not self.up:
            socket.close()
            return
        server = socket.connect_to_server()
        server.on_message(lambda frame: None if self.deaf else socket.send(frame))
        self.sockets.append(socket)

    def cut(self):
        self.up = False
        self.sockets.pop().close()
