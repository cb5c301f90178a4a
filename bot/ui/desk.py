"""The earlier name of `Responder`."""

from bot.ui.responder import Responder

Desk = Responder
