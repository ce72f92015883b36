import random

from locust import User, constant, task


class Buyer(User):
    """Reports requests without sending any."""

    wait_time = constant(0.3)

    @task
    def browse(self):
        for method, name in [("GET", "/barley"), ("GET", "/cocoa"), ("POST", "/orders")]:
            self.environment.events.request.fire(
                request_type=method,
                name=name,
                response_time=random.randrange(20, 900),
                response_length=random.randrange(100, 9000),
                exception=ValueError("Out of stock") if method == "POST" else None,
            )
