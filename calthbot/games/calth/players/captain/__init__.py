"""The `captain` level: a short search over exact odds, judged by a network learned in self-play."""
