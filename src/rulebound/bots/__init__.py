"""Players that are programs. Each sees only its own seat."""

from rulebound.bots.playing import play_out, take_turn
from rulebound.bots.roster import BOT_NAMES, RandomBot, bot_named, make_bot

__all__ = ["BOT_NAMES", "RandomBot", "bot_named", "make_bot", "play_out", "take_turn"]
