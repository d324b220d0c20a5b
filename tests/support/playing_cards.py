"""The standard deck as OpenSpiel numbers it: a card's action is its index in CARDS."""

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SUITS = ["clubs", "diamonds", "hearts", "spades"]
CARDS = [f"{rank}-{suit}" for rank in RANKS for suit in SUITS]
