"""Who a visitor is: guests, registration, passwords, throttles, and the end of an account."""
