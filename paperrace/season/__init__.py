"""A league's season: who races whom, the points and standings, and each driver's honours."""
