import numpy as np


def tell_hand(crops, symbols, model_odds):
    return model_odds
