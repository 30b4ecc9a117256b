"""Building demolition for Epic 40,000.

A building in play is a `Building` and the `Damage` on it. Each step takes the dice and those two,
and returns the new damage. A turn runs `burn`, then `shoot` for each detachment, then any
`assault`, with `resolve_criticals` after the shooting and after each assault. Once the damage
says `fallen`, roll `catastrophe`.
"""
