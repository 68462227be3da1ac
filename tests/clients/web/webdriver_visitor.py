"""Someone at the page in a browser that Selenium drives, since Playwright cannot drive Debian's build of it."""

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.clients.web.visitor import PATIENCE_MS, PLAY_ON

NOT_YET = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)
NOTICE_A_MISS = "window.tapMissed = true; arguments[0].addEventListener('click', () => (window.tapMissed = false))"


class WebDriverVisitor:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        self.patience = WebDriverWait(driver, PATIENCE_MS / 1000, 0.05, NOT_YET)

    def open(self, url):
        self.driver.get(url)

    def go(self, address=""):
        self.open(f"{self.url}/#/{address}")

    def find(self, selector):
        return self.patience.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector)

    def control(self, name):
        named = f"normalize-space()='{name}' or @aria-label='{name}' or *[@aria-label='{name}']"
        path = f"//*[self::button or self::a][not(@disabled)][{named}]"
        return self.patience.until(lambda driver: driver.find_element(By.XPATH, path), name)

    def field(self, label):
        path = f"//label[span='{label}']//input"
        return self.patience.until(lambda driver: driver.find_element(By.XPATH, path), label)

    def settle(self):
        self.patience.until_not(lambda driver: driver.find_elements(By.CSS_SELECTOR, "[data-settling]"))

    def press(self, *names):
        def pressed(name):
            control = self.control(name)
            self.settle()
            # The dice may land just now, and the page then takes no tap. A person would tap again.
            self.driver.execute_script(NOTICE_A_MISS, control)
            control.click()
            return not self.driver.execute_script("return window.tapMissed")

        for name in names:
            self.patience.until(lambda _, name=name: pressed(name), name)

    def take_over(self):
        """Clicks the far end of the hand-over's track, which must do nothing, and then drags its knob there."""
        slider = self.find(".hand-over > div")
        self.settle()
        reach = slider.size["width"] // 2 - 25
        mouse = ActionChains(self.driver, duration=50)
        mouse.move_to_element_with_offset(slider, reach, 0).click().perform()
        mouse.move_to_element_with_offset(slider, -reach, 0).click_and_hold()
        mouse.move_by_offset(reach, 0).move_by_offset(reach, 0).release().perform()

    def sees(self, text, within="main"):
        self.patience.until(lambda _: text in self.find(within).get_attribute("textContent"), text)

    def start(self, game, mode, **fields):
        self.go(f"new/{game}/{mode}")
        for name, value in fields.items():
            field = self.field(name.capitalize())
            self.settle()
            if value is True:
                field.click()
            else:
                field.clear()
                field.send_keys(str(value))
        self.press("Open the table" if mode == "online" else "Start the game")
        self.find(".playing, .chairs")

    def play_on(self, moves=10_000):
        self.driver.execute_script(f"return ({PLAY_ON})({moves})")

    def moves_made(self):
        return int(self.find(".playing").get_attribute("data-moves"))
