"""What one seat could have done better in a hand that is over, and playing it again."""
