"""The series of own_data.py, whose answers are known.

The method was developed on some of them. The others are held out: run those only to report on a finished method.
"""
