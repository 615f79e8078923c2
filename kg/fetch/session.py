"""What all requests share: the User-Agent, the limits of Wikimedia's robot policy, retries and the journal."""

import hashlib
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version
from itertools import batched
from math import ceil

import httpx
import tenacity

from acqad.kg.fetch.errors import (
    DEFAULT_RETRY_AFTER_SECONDS,
    MAX_RESPONSE_BYTES,
    ConnectionFailedError,
    RequestFailedError,
    TransientError,
    make_size_error,
)
from acqad.kg.fetch.key_value_store import KeyValueStore
from acqad.kg.fetch.settings import ServiceSettings
from acqad.runtime.errors import AcqadError
from acqad.runtime.progress import log_message, show_progress
from acqad.runtime.version import __version__

SLOW_REQUEST_SECONDS = 1
SLOW_REQUEST_PAUSE_SECONDS = 5
"""The robot policy's pause after an Action API request that took longer than SLOW_REQUEST_SECONDS."""
MAX_RETRY_AFTER_SECONDS = 24 * 3600

_RESUME_HINT = "run the same command later, and it will resume"
_compute_backoff = tenacity.wait_exponential(multiplier=0.5, max=DEFAULT_RETRY_AFTER_SECONDS)


class Session:
    """Without a `journal`, responses are not recorded."""

    def __init__(self, services: ServiceSettings, journal: KeyValueStore | None = None) -> None:
        self.services = services
        self._journal = journal
        self._client = httpx.Client(headers={"User-Agent": self.get_user_agent("httpx")}, timeout=services.timeout)
        self._schedule_lock = threading.Lock()
        self._next_request_time = 0.0
        self._responsive_origins: set[bytes] = set()
        self._cancelled = threading.Event()

    def close(self) -> None:
        self._cancelled.set()
        self._client.close()

    def get_user_agent(self, library: str) -> str:
        return f"acqad/{__version__} ({self.services.contact}) {library}/{version(library)}"

    def get_response(self, url: str, request: str, send: Callable[[], bytes]) -> bytes:
        """Return the journaled response to `request`, or call `send`, which must return only a valid response."""
        key = hashlib.sha256(f"{url} {request}".encode()).hexdigest()
        if self._journal is not None and (response := self._journal.get(key)) is not None:
            self._responsive_origins.add(httpx.URL(url).netloc)
            return response
        response = self.send_with_retries(url, send)
        if self._journal is not None:
            self._journal.put(key, response)
        return response

    def send_with_retries[T](self, url: str, send: Callable[[], T]) -> T:
        """Call `send` within the rate limit, and again after each TransientError, up to `services.retries` times."""
        origin = httpx.URL(url).netloc

        def send_once() -> T:
            self._wait_for_rate_limit()
            try:
                result = send()
            except ConnectionFailedError as error:
                if origin in self._responsive_origins:
                    raise
                raise AcqadError(f"{url}: {error}; check the URL and your connection") from None
            except TransientError as error:
                self._responsive_origins.add(origin)
                if error.retry_after > MAX_RETRY_AFTER_SECONDS:
                    delay = f"over {MAX_RETRY_AFTER_SECONDS // 3600} hours"
                    raise AcqadError(f"{url}: {error}, with a Retry-After of {delay}; {_RESUME_HINT}") from None
                # Also after the last attempt, since the requests of other seed lists may follow.
                self._delay_requests(error.retry_after)
                if error.retry_after > DEFAULT_RETRY_AFTER_SECONDS:
                    end_time = time.strftime("%H:%M", time.localtime(time.time() + error.retry_after))
                    log_message(
                        f"{url}: {error}; waiting {ceil(error.retry_after / 60):,} minutes, until {end_time}, as its "
                        "Retry-After header asks. After Ctrl-C, the same command resumes."
                    )
                raise
            self._responsive_origins.add(origin)
            return result

        def schedule_retry(state: tenacity.RetryCallState) -> None:
            error = state.outcome and state.outcome.exception()
            assert isinstance(error, TransientError)
            if error.retry_after <= DEFAULT_RETRY_AFTER_SECONDS:
                self._delay_requests(delay := max(error.retry_after, _compute_backoff(state)))
                log_message(f"{url}: {error}; retrying in {delay:.3g} s")

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TransientError),
            stop=tenacity.stop_after_attempt(self.services.retries + 1),
            before_sleep=schedule_retry,
            reraise=True,
        )
        try:
            return retrying(send_once)
        except TransientError as error:
            raise RequestFailedError(f"{url}: {error}; {_RESUME_HINT}") from None

    @contextmanager
    def open_stream(
        self, method: str, url: str, *, headers: dict[str, str], content: str | None = None, follow_redirects: bool
    ) -> Iterator[httpx.Response]:
        """Send one request. A transport failure, also while the block reads the body, becomes a TransientError."""
        try:
            with self._client.stream(
                method, url, headers=headers, content=content, follow_redirects=follow_redirects
            ) as response:
                yield response
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise ConnectionFailedError(f"cannot connect: {error}") from None
        except httpx.TooManyRedirects:
            raise AcqadError(f"{url}: too many redirects; check the URL") from None
        except httpx.TimeoutException:
            raise TransientError("the request timed out") from None
        except httpx.RequestError:
            raise TransientError("the response was truncated") from None

    def send_request(self, url: str, form: str | None = None) -> tuple[httpx.Response, bytes]:
        """POST `form`, or GET without one, and return the response and its body. Only a GET follows redirects."""
        method, headers = ("POST", {"Content-Type": "application/x-www-form-urlencoded"}) if form else ("GET", {})
        body = bytearray()
        with self.open_stream(method, url, headers=headers, content=form, follow_redirects=not form) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_RESPONSE_BYTES:
                    raise make_size_error(url)
        return response, bytes(body)

    @contextmanager
    def pause_after_slow_request(self) -> Iterator[None]:
        """Delay all later requests if the block, successful or not, takes longer than SLOW_REQUEST_SECONDS."""
        start_time = time.monotonic()
        try:
            yield
        finally:
            if time.monotonic() - start_time > SLOW_REQUEST_SECONDS:
                self._delay_requests(SLOW_REQUEST_PAUSE_SECONDS)

    def map_concurrently[T, R](
        self, description: str, keys: Sequence[T], fetch: Callable[[T], R], thread_count: int
    ) -> Iterator[R]:
        """Yield `fetch(key)` for each key, in order. After a failure, the session accepts no further request."""
        if not keys:
            return
        with (
            show_progress(f"{len(keys):,} {description}", len(keys)) as advance,
            ThreadPoolExecutor(thread_count) as pool,
        ):
            try:
                for result in pool.map(fetch, keys, buffersize=2 * thread_count):
                    yield result
                    advance(1)
            except BaseException:
                self._cancelled.set()
                raise

    def _delay_requests(self, seconds: float) -> None:
        with self._schedule_lock:
            self._next_request_time = max(self._next_request_time, time.monotonic() + seconds)

    def _wait_for_rate_limit(self) -> None:
        """Block until a request may be sent. A delay set meanwhile also applies to the threads that already wait."""
        while not self._cancelled.is_set():
            with self._schedule_lock:
                now = time.monotonic()
                if (delay := self._next_request_time - now) <= 0:
                    self._next_request_time = now + 60 / self.services.rate
                    return
            self._cancelled.wait(delay)
        raise AcqadError("the fetch was cancelled")


def map_batches[T, R](
    description: str, keys: Sequence[T], batch_size: int, fetch: Callable[[Sequence[T]], list[R]]
) -> Iterator[R]:
    """Yield the results of `fetch` for one batch of `keys` at a time, with a progress bar."""
    if not keys:
        return
    with show_progress(f"{len(keys):,} {description}", len(keys)) as advance:
        for batch in batched(keys, batch_size, strict=False):
            yield from fetch(batch)
            advance(len(batch))
