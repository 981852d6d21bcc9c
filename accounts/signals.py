from django.dispatch import Signal

# Sent with `player` after their name has changed.
player_renamed = Signal()

# Sent with `player` after they have joined or left the rankings.
listing_changed = Signal()

# Sent with `guest` and `player`, inside the transaction that then deletes the guest.
guest_merging = Signal()

# Sent with `player_id` when some session of theirs may no longer be valid.
access_changed = Signal()

# Sent with `player`. Each receiver returns a dict of what its app keeps about them.
data_requested = Signal()
