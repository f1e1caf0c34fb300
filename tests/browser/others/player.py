"""A person at the table, in a browser that WebDriver drives."""

import time

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.looks import LEGIBILITY
from tests.browser.visitor import _MOVES

_PAGE_CHANGED = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
)
_NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


class Player:
    def __init__(self, driver, screenshots):
        self.driver, self._screenshots = driver, screenshots

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [each.get_property("textContent") for each in self.find(selector)]

    def until(self, condition, seconds=30):
        wait = WebDriverWait(self.driver, seconds, 0.2, _PAGE_CHANGED)
        return wait.until(lambda _: condition())

    def arrive(self, selector):
        """Wait for a newly loaded page to show this, and note its errors from then on."""
        self.until(lambda: self.find(selector))
        self.driver.execute_script(_NOTE_ERRORS)

    def click(self, selector, until):
        """Click until the page shows `until`. A control that has just appeared ignores clicks."""
        self.until(lambda: self.find(until) or self._click(selector))

    def _click(self, selector):
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def play_to_the_end(self):
        def move():
            # "Play again" is a primary button too, and may appear between the two look-ups.
            return self.find(".verdict") or self._click(f":root:not(:has(.verdict)) {_MOVES}")

        self.until(move, seconds=240)

    def look(self, name):
        """Save a screenshot, and check that the screen is legible and that no script failed."""
        self.until(lambda: not self.find("img[draggable]:not([data-loaded])"))
        found = self.driver.execute_script(f"return (\n{LEGIBILITY}\n)()")
        time.sleep(1)  # WebKit's screenshot is of its last paint, which can lag behind the page.
        self.driver.save_screenshot(f"{self._screenshots}-{name}.png")
        assert found.pop("measured") > 2
        assert {kind: faults for kind, faults in found.items() if faults} == {}, name
        assert self.driver.execute_script("return errors") == []
