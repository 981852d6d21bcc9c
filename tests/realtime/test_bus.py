import threading
from dataclasses import dataclass

from play.bus import MessageBus


@dataclass
class Filled:
    letter: str


class Solved:
    pass


def test_handlers_hear_their_own_kind_in_the_order_of_registering():
    bus, heard = MessageBus(), []
    bus.register(Filled, lambda event: heard.append(("socket", event.letter)))
    bus.register(Solved, lambda event: heard.append("solved"))
    bus.register(Filled, lambda event: heard.append(("terminal", event.letter)))
    bus.emit(Filled("T"))
    bus.emit("something that nobody listens for")
    assert heard == [("socket", "T"), ("terminal", "T")]


def test_unregistering_ends_that_registration_alone_and_can_be_repeated():
    bus, heard = MessageBus(), []
    handler = heard.append
    unregister = bus.register(Filled, handler)
    bus.register(Filled, handler)
    unregister()
    unregister()
    bus.emit(Filled("T"))
    assert heard == [Filled("T")]


def test_a_handler_can_unregister_while_it_is_being_called():
    bus, heard = MessageBus(), []
    unregister = bus.register(Filled, lambda event: (heard.append("once"), unregister()))
    bus.register(Filled, lambda event: heard.append("always"))
    bus.emit(Filled("T"))
    bus.emit(Filled("W"))
    assert heard == ["once", "always", "always"]


def test_a_failing_handler_hides_nothing_from_the_others_and_logs_no_letters(caplog):
    bus, heard = MessageBus(), []
    bus.register(Filled, lambda event: {}[event.letter])
    bus.register(Filled, heard.append)
    bus.emit(Filled("TWIST"))
    assert heard == [Filled("TWIST")]
    assert "KeyError" in caplog.text
    assert "TWIST" not in caplog.text


def test_threads_that_register_at_once_are_all_heard():
    bus, heard = MessageBus(), []

    def register_many():
        for _handler in range(300):
            bus.register(Filled, heard.append)

    threads = [threading.Thread(target=register_many) for _thread in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    bus.emit(Filled("T"))
    assert len(heard) == 1200
