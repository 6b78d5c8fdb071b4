# A shop's books have a gain or a loss for each day. Write `shortestStretch(gains, target)`, which
# returns the fewest days in a row whose gains add up to the target or more, or 0 if none do.
title: Shortest stretch
