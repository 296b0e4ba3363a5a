//! A stream to PulseAudio, or to PipeWire, which speaks the same protocol. It needs no library of
//! the system's.

use std::io::{self, BufReader, ErrorKind};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply, Prop, Props};

const FRAME_BYTES: u32 = 4;
/// From here to the loudspeaker, in milliseconds: about what a picture takes to reach the screen.
/// With less, a busy machine would leave gaps.
const LATENCY: u32 = 36;
/// The milliseconds of sound that the server asks for at a time.
const PORTION: u32 = 6;
/// A server that says nothing for so long has hung. Wireless headphones take seconds to wake.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Device {
    socket: BufReader<UnixStream>,
    version: u16,
    channel: u32,
    /// The bytes that the server has asked for.
    owed: u32,
}

impl Device {
    /// For so many frames a second.
    pub fn open(rate: u32) -> io::Result<Self> {
        let socket =
            UnixStream::connect(pulseaudio::socket_path_from_env().ok_or(ErrorKind::NotFound)?)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let (socket, version) = (BufReader::new(socket), protocol::MAX_VERSION);
        let mut device = Self { socket, version, channel: 0, owed: 0 };

        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // A server that knows its user by the socket still wants a cookie of the right length.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let greeting =
            protocol::AuthParams { version, supports_shm: false, supports_memfd: false, cookie };
        let answer: protocol::AuthReply = device.ask(Command::Auth(greeting))?;
        device.version = version.min(answer.version);

        let named = |property| {
            let mut props = Props::new();
            props.set(property, c"Carom");
            props
        };
        let _: protocol::SetClientNameReply =
            device.ask(Command::SetClientName(named(Prop::ApplicationName)))?;

        let bytes = |milliseconds| rate / 1000 * milliseconds * FRAME_BYTES;
        let format = protocol::SampleFormat::S16Le;
        let wish = protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec { format, channels: 2, sample_rate: rate },
            channel_map: protocol::ChannelMap::stereo(),
            buffer_attr: BufferAttr {
                target_length: bytes(LATENCY),
                minimum_request_length: bytes(PORTION),
                ..BufferAttr::default()
            },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            props: named(Prop::MediaName),
            ..Default::default()
        };
        let stream: protocol::CreatePlaybackStreamReply =
            device.ask(Command::CreatePlaybackStream(wish))?;
        Ok(Self { channel: stream.channel, owed: stream.requested_bytes, ..device })
    }

    /// The frames that it has room for.
    pub fn wanted(&self) -> usize {
        (self.owed / FRAME_BYTES) as usize
    }

    /// Hands over the frames that it has wanted, and waits until it wants more.
    pub fn play(&mut self, frames: &[[i16; 2]]) -> io::Result<()> {
        let bytes: Vec<u8> = frames.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        if !bytes.is_empty() {
            protocol::write_memblock(self.socket.get_mut(), self.channel, &bytes, 0)
                .map_err(io::Error::other)?;
        }
        loop {
            let message = protocol::read_command_message(&mut self.socket, self.version);
            match message.map_err(io::Error::other)?.1 {
                Command::Request(request) => break self.owed = request.length,
                Command::PlaybackStreamKilled(_) => return Err(ErrorKind::ConnectionReset.into()),
                _ => {}
            }
        }
        Ok(())
    }

    fn ask<Reply: CommandReply>(&mut self, command: Command) -> io::Result<Reply> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)
            .and_then(|()| protocol::read_reply_message(&mut self.socket, self.version))
            .map(|(_, reply)| reply)
            .map_err(io::Error::other)
    }
}
