"""The app of the CPU opponent."""

from importlib import import_module

from django.apps import AppConfig


class CpuConfig(AppConfig):
    name = "cpu"

    def ready(self) -> None:
        import_module("cpu.receivers")
