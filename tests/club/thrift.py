"""Sparing the club's tests the work that others cover."""


def apply(monkeypatch):
    """No worker is started, and a picture is only the name of its kind."""

    async def run_here(workers, job, *arguments, **limits):
        return job(*arguments)

    async def stay_cold(easel, pictures):
        pass

    monkeypatch.setattr("calthbot.table.workers.Workers.run", run_here)
    monkeypatch.setattr("calthbot.chat.easel.Easel.warm_up", stay_cold)
    monkeypatch.setattr("calthbot.chat.easel.png", lambda picture: type(picture).__name__.encode())
