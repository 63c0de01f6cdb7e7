"""The Celery application, set up alike for those who send tasks and those who run them."""

import os
import ssl
from urllib.parse import urlsplit

from celery import Celery

PLAY = "showring.play_batch"
CHECK = "showring.check_upload"
TRY_ANCHOR = "showring.try_anchor"
PRACTISE = "showring.practise"
RATE = "showring.rate"


def celery_app(redis_url: str) -> Celery:
    # Celery lets these outrank its settings, and on a host that has them they are another program's.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    app = Celery("showring", broker=redis_url, set_as_current=False)
    app.conf.update(
        # There is no result backend, and nothing relies on redelivery: the coordinator re-issues
        # whatever the log lacks.
        task_ignore_result=True,
        # Take a task only when a slot is free, and do not count acks to know that: an ack that fails
        # while Redis is away is never sent again, and would use up a place in the prefetch for good.
        worker_disable_prefetch=True,
        worker_prefetch_multiplier=0,
        worker_enable_prefetch_count_reduction=False,
        task_publish_retry=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
        worker_proc_alive_timeout=60,
        broker_transport_options={
            "socket_timeout": 5,
            "socket_connect_timeout": 2,
            "max_retries": 0,
            # A worker whose wait for a task went to a lost host takes no other for up to twice this long.
            "health_check_interval": 4,
        },
    )
    if urlsplit(redis_url).scheme == "rediss":
        # Left alone, kombu would accept any certificate. The URL's own `ssl_` options come first.
        app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    return app
