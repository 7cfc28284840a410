title: The Night Train
byline: Four strangers in a sleeper compartment legislate for the window until morning.
invented: true
