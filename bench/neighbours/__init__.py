"""Does one room hold up another, and does a room grow costlier with age?"""
