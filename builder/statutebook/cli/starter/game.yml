title: The first game
byline: An invented game to start from. Replace it with your own.
invented: true
